export function redact(text: string): string {
  return text
    .replace(/\b(?:sk-|gh[pousr]_|AKIA|eyJ)[\w.-]{16,}/g, '[redacted]')
    .replace(/((?:KEY|TOKEN|SECRET|PASSWORD)=)\S+/g, '$1[redacted]');
}
