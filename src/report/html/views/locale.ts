import { type Context, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Locale } from '../../../core/messages/catalogue.js';

/** The language of the page. The class page's script sets none, so it uses English. */
export const PageLocale: Context<Locale> = createContext<Locale>('en');

export function useLocale(): Locale {
  return useContext(PageLocale);
}
