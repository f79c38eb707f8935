// Usage: offline.ts [--required] PROGRAM [ARGUMENT…]
// Runs a program in namespaces of its own, where the system allows them: its network has only the loopback interface,
// and it sees no process but those that it starts.
import { spawnSync } from 'node:child_process';

const required = process.argv[2] === '--required';
const command = process.argv.slice(required ? 3 : 2);

const user = process.getuid?.() === 0 ? [] : ['--map-current-user', '--keep-caps'];
// The program gives up the namespace's root capabilities, or tests could read and write files that a user cannot.
const drop = user.length > 0 ? 'setpriv --inh-caps=-all --ambient-caps=-all' : '';
// The shell stays as process 1, where it collects the processes that have lost their parent.
const script = `(PATH=$PATH:/usr/sbin:/sbin; ip link set lo up) && ${drop} "$@"; exit`;
const isolated = ['unshare', '--net', '--pid', '--mount-proc', '--kill-child', ...user, 'sh', '-c', script, 'sh'];

function run([program = '', ...args]: string[], stdio: 'inherit' | 'ignore'): number {
  return spawnSync(program, args, { stdio }).status ?? 1;
}

const possible = run([...isolated, 'true'], 'ignore') === 0;
if (!possible && required) {
  console.error(
    'This needs network and pid namespaces (Linux with `unshare` and `ip`), so that no agent can reach the network.',
  );
  process.exit(1);
}
process.exit(run(possible ? [...isolated, ...command] : command, 'inherit'));
