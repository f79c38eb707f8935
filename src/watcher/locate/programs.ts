import { agentBehindAlias, agentWithCommand } from '../../agents/index.ts';
import type { Settings } from '../../settings/schema.ts';
import { isShellCommand, programOf, programPathOf, programTyped } from '../../text/command-line.ts';
import { wordSet } from '../../text/lazy.ts';

/** What a command line says of its process. */

/** Programs that connect a terminal to another machine, a container or a virtual machine. Many others run `ssh`. */
const CONNECTIONS = wordSet(`
  ssh autossh sshpass dbclient mosh mosh-client et tsh telnet gcloud aws session-manager-plugin az gh coder devpod fly
  flyctl docker docker-compose podman podman-compose podman-remote nerdctl finch container ctr crictl devcontainer
  kubectl oc k9s lxc lxc-attach incus machinectl systemd-nspawn distrobox toolbox multipass limactl orb orbctl virsh wsl`);

export function agentOfProgram(argv: readonly string[], settings: Settings): string | undefined {
  if (isShellCommand(argv)) return undefined;
  const program = programOf(argv);
  const name = (agentWithCommand(program) ?? agentBehindAlias(programPathOf(argv)))?.name;
  if (name) return settings[`agents.${name}.hooks`] ? name : undefined;
  return settings.agentCommands.includes(program) ? program : undefined;
}

export function isConnection(argv: readonly string[]): boolean {
  return [programOf(argv), programTyped(argv)?.name ?? ''].some((name) => CONNECTIONS().has(name));
}
