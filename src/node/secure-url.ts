import { InputError } from '../core/messages/errors.js';

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

/** Whether secrets may be sent to this URL: it uses https, or plain http that does not leave the machine. */
export function isSecureUrl(url: string): boolean {
  if (!URL.canParse(url)) return false;
  const { protocol, hostname } = new URL(url);
  return protocol === 'https:' || (protocol === 'http:' && LOOPBACK.includes(hostname));
}

export function checkUrlSetting(name: string, url: string): void {
  if (!isSecureUrl(url))
    throw new InputError(`${name} must be an https URL, but it is "${url}". Plain http is allowed only on loopback`);
}
