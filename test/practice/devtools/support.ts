import { connect } from 'node:net';
import { Client } from '@modelcontextprotocol/client';
import { practiceDevtoolsPipe } from '../../../src/pipe/devtools.ts';
import { LineTransport } from '../../../src/pipe/line-transport.ts';
import { pipePath } from '../../../src/platform/paths.ts';

/** The SDK's own strict client, straight on the practice host's pipe. `changes` fills with its notifications. */
export const connectDirectly = async (sandbox, pid: number, era = 'modern') => {
  const client = new Client(
    { name: 'direct', version: '1' },
    era === 'modern' ? { versionNegotiation: { mode: 'auto' } } : {},
  );
  const changes: string[] = [];
  for (const list of ['tools', 'resources'])
    client.setNotificationHandler(`notifications/${list}/list_changed`, () => void changes.push(list));
  await client.connect(new LineTransport(connect(pipePath(practiceDevtoolsPipe(pid)))));
  if (era === 'modern') await client.listen({ toolsListChanged: true, resourcesListChanged: true });
  sandbox.onDispose(() => client.close());
  return { client, changes };
};
