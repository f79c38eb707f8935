// `wezterm cli` for machines without WezTerm. A private tmux server supplies the terminals, and its socket poses as
// WezTerm's. test/multiplexers/wezterm/recorded.test.ts holds it to what the real program printed.
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';

const socket = process.env.WEZTERM_UNIX_SOCKET;
const text = { type: 'string' };
const flag = { type: 'boolean' };
const options = {
  'no-auto-start': flag,
  'no-paste': flag,
  zoom: flag,
  escapes: flag,
  format: text,
  cwd: text,
  'pane-id': text,
  'tab-id': text,
  'start-line': text,
  'end-line': text,
};

function fail(message, status = 1) {
  console.error(`00:00:00.000  ERROR  wezterm > ${message}; terminating`);
  process.exit(status);
}

function refuse(reason) {
  fail(`unexpected response Ok(ErrorResponse(ErrorResponse { reason: "Error: ${reason}" }))`);
}

function parse() {
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return fail(error.message, 2);
  }
}

function tmux(args, reason, input) {
  try {
    return execFileSync(process.env.STAND_IN_TMUX, ['-u', '-S', socket, ...args], {
      encoding: 'utf8',
      input,
      stdio: 'pipe',
    });
  } catch (error) {
    if (/no server running|error connecting|server exited/.test(error.stderr)) {
      fail(`failed to connect to Socket("${socket}"): connecting to ${socket}`);
    }
    return refuse(reason ?? error.stderr);
  }
}

function list() {
  const fields =
    'pane_id window_id pane_height pane_width pane_active window_zoomed_flag pane_tty pane_current_path @title pane_title';
  const rows = tmux(['list-panes', '-a', '-F', fields.replace(/\S+/g, '#{$&}').replaceAll(' ', '\t')]);
  const panes = rows
    .split('\n')
    .filter(Boolean)
    .map((row) => {
      const [pane, tab, rows, cols, active, zoomed, tty, cwd, tabTitle, title] = row.split('\t');
      return {
        window_id: 0,
        tab_id: Number(tab.slice(1)),
        pane_id: Number(pane.slice(1)),
        workspace: 'default',
        size: { rows: Number(rows), cols: Number(cols) },
        title,
        cwd: cwd && `${pathToFileURL(cwd).href}/`,
        tab_title: Buffer.from(tabTitle, 'hex').toString(),
        is_active: active === '1',
        is_zoomed: active === '1' && zoomed === '1',
        tty_name: tty,
      };
    });
  return JSON.stringify(panes, null, 2);
}

const { values, positionals } = parse();
const [, command, ...rest] = positionals;
const id = values['pane-id'];
const pane = ['-t', `%${id}`];

function start(how) {
  const folder = values.cwd ? ['-c', values.cwd] : [];
  const program = [process.env.STAND_IN_PANE, ...(rest.length > 0 ? rest : ['/bin/sh'])];
  return tmux([...how, ...folder, '-P', '-F', '#{pane_id}', ...program]).slice(1);
}

const commands = {
  list,
  // No GUI can attach.
  'list-clients': () => tmux(['has-session']) + '[]\n',
  'zoom-pane': () => tmux(['resize-pane', '-Z', ...pane]),
  spawn: () => start(['new-window']),
  'split-pane': () => start(['split-window', ...pane]),
  'move-pane-to-new-tab': () => tmux(['break-pane', '-s', `%${id}`]),
  'kill-pane': () => tmux(['kill-pane', ...pane], `no such pane ${id}`),
  'activate-pane': () => tmux(['select-window', ...pane, ';', 'select-pane', ...pane], `pane ${id} not found`),
  'send-text': () =>
    tmux(['load-buffer', '-b', id, '-', ';', 'paste-buffer', '-dr', '-b', id, ...pane], `no such pane ${id}`, rest[0]),
  'set-tab-title': () => {
    const tab = values['tab-id'];
    const target = tab ? ['-t', `@${tab}`] : pane;
    return tmux(['set', '-w', ...target, '@title', Buffer.from(rest[0]).toString('hex')], `no such tab ${tab}`);
  },
  'get-text': () => {
    const alternate = tmux(['display', '-p', ...pane, '#{alternate_on}']).trim() === '1';
    const range = ['-S', alternate ? '0' : (values['start-line'] ?? '0'), '-E', values['end-line'] ?? '-'];
    return tmux(['capture-pane', values.escapes ? '-pe' : '-p', ...pane, ...range], `no such pane ${id}`);
  },
};

// Stricter than the real program, which would start a server or guess a target.
if (!values['no-auto-start'] || !socket) fail('give --no-auto-start and a socket', 2);
if (!command.startsWith('list') && !id && !values['tab-id']) fail('give an id', 2);
if (!commands[command]) fail(`unrecognized subcommand ${command}`, 2);
process.stdout.write(commands[command]());
