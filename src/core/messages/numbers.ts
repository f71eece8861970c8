import { MB } from '../model/limits.js';
import type { Locale } from './catalogue.js';

export function formatNumber(value: number, locale: Locale): string {
  return locale === 'pt-BR' ? String(value).replace('.', ',') : String(value);
}

export function formatTime(ms: number, locale: Locale): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${formatNumber(Number((ms / 1000).toFixed(2)), locale)} s`;
}

export function formatSize(bytes: number, locale: Locale): string {
  if (bytes < 1024) return `${bytes} B`;
  const [value, unit] = bytes < MB ? [bytes / 1024, 'KB'] : [bytes / MB, 'MB'];
  return `${formatNumber(Number(value.toFixed(1)), locale)} ${unit}`;
}
