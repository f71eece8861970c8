/** Weakest first. */
export const ISOLATIONS = ['none', 'user', 'sandbox'] as const;
export const ISOLATION_SETTINGS = ['auto', 'sandbox', 'user', 'none'] as const;

export type Isolation = (typeof ISOLATIONS)[number];
export type IsolationSetting = (typeof ISOLATION_SETTINGS)[number];
