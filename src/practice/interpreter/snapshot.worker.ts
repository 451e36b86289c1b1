import { parentPort } from 'node:worker_threads';
import { makeSnapshot } from './snapshot.ts';

makeSnapshot().then((snapshot) => parentPort?.postMessage(snapshot));
