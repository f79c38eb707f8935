import { createHash } from 'node:crypto';

/** Random-looking letters and digits. Secrets are built at run time so that no scanner takes them for real ones. */
export function noise(length, seed = 'a') {
  const bytes = createHash('shake256', { outputLength: 2 * length })
    .update(seed)
    .digest('base64');
  return bytes.replace(/[^A-Za-z\d]/g, '').slice(0, length);
}

export function hex(length, seed) {
  return createHash('shake256', { outputLength: length }).update(seed).digest('hex').slice(length);
}

export const tokens = {
  Anthropic: `sk-ant-api03-${noise(90)}`,
  OpenAI: `sk-proj-${noise(48)}`,
  GitHub: `ghp_${noise(36)}`,
  'GitHub fine-grained': `github_pat_${noise(22)}_${noise(59, 'b')}`,
  GitLab: `glpat-${noise(20)}`,
  Slack: `xoxb-1234567890-${noise(24)}`,
  AWS: `AKIA${noise(16).toUpperCase()}`,
  Google: `AIza${noise(35)}`,
  Stripe: `sk_live_${noise(24)}`,
  npm: `npm_${noise(36)}`,
  'Hugging Face': `hf_${noise(34)}`,
  JWT: `eyJ${noise(20)}.eyJ${noise(40, 'b')}.${noise(43, 'c')}`,
};

export function privateKey(rows = 6) {
  const body = Array.from({ length: rows }, (_, row) => `/${noise(63, `row${row}`)}`);
  return [`-----BEGIN RSA PRIVATE ${'KEY'}-----`, ...body, 'Zm9v==', `-----END RSA PRIVATE ${'KEY'}-----`];
}

/** The runs of six characters from a secret that a text still shows. */
export function leaks(text, secret) {
  return Array.from({ length: secret.length - 5 }, (_, start) => secret.slice(start, start + 6)).filter((run) =>
    text.includes(run),
  );
}
