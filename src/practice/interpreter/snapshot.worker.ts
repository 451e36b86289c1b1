import { parentPort } from 'node:worker_threads';
import { makeSnapshot } from './snapshot.ts';

makeSnapshot((snapshot) => parentPort?.postMessage(snapshot));
