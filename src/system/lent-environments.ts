import { ByProcess } from './by-process.ts';
import type { Environment } from './environment.ts';

/** Without `/proc`, the watcher fills these from what the hooks hand over and `ps` shows. They stay empty elsewhere. */

/** A process's own environment, exactly as its hooks get it. */
export const lentEnvironments: ByProcess<Environment> = new ByProcess();

/** The environment of the shell that launched a process. Its command line may have changed that, so it proves no route. */
export const launchEnvironments: ByProcess<Environment> = new ByProcess();

/** The few variables of a process's events, which name its config folders and hold no key. */
export const eventVariables: ByProcess<Environment> = new ByProcess();

/** A program that is run by its bare name, with no assignment or wrapper. */
interface PlainLaunch {
  program: string;
  env: Environment;
  /** The shell turns into the program, as a profile's does, and has no child. */
  inPlace: boolean;
}

/** By the shell that runs it, until its prompt is back. */
export const plainLaunches: ByProcess<PlainLaunch | undefined> = new ByProcess();

/** The answers of `roughVariablesOf`. What a process was started with never changes, so one `ps` serves all who ask. */
export const roughVariables: ByProcess<Promise<Environment | undefined> | undefined> = new ByProcess();
