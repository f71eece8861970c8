/** The editor adds a style element with this nonce. A file cannot have a new one at each visit, and no script gets one. */
export const STYLE_NONCE = 'editor';
