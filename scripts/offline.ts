// Usage: offline.ts [--required] PROGRAM [ARGUMENT…]
// Runs a program in a network namespace that has only the loopback interface, where the system allows one.
import { spawnSync } from 'node:child_process';

const required = process.argv[2] === '--required';
const command = process.argv.slice(required ? 3 : 2);

const user = process.getuid?.() === 0 ? [] : ['--map-current-user', '--keep-caps'];
// Kept capabilities would let tests read and write what a user cannot.
const drop = user.length > 0 ? 'setpriv --inh-caps=-all --ambient-caps=-all' : '';
const script = `(PATH=$PATH:/usr/sbin:/sbin; ip link set lo up) && exec ${drop} "$@"`;
const isolated = ['unshare', '--net', ...user, 'sh', '-c', script, 'sh'];

function run([program = '', ...args]: string[], stdio: 'inherit' | 'ignore'): number {
  return spawnSync(program, args, { stdio }).status ?? 1;
}

const possible = run([...isolated, 'true'], 'ignore') === 0;
if (!possible && required) {
  console.error(
    'This needs a network namespace (Linux with `unshare` and `ip`), so that no agent can reach the network.',
  );
  process.exit(1);
}
process.exit(run(possible ? [...isolated, ...command] : command, 'inherit'));
