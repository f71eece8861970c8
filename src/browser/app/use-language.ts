import { useLayoutEffect, useState } from 'preact/hooks';
import { LOCALES, type Locale } from '../../core/messages/catalogue.js';

const KEY = 'aval-self-check:1:language';

/** The language that the student last chose on any such page, or else the browser's. */
export function useLanguage(): [Locale, (locale: Locale) => void] {
  const [locale, setLocale] = useState<Locale>(() => {
    const chosen = withStorage((storage) => storage.getItem(KEY));
    return LOCALES.find((each) => each === chosen) ?? (navigator.language.startsWith('pt') ? 'pt-BR' : 'en');
  });
  useLayoutEffect(() => {
    document.documentElement.lang = locale;
  }, [locale]);
  const choose = (chosen: Locale): void => {
    setLocale(chosen);
    withStorage((storage) => storage.setItem(KEY, chosen));
  };
  return [locale, choose];
}

/** The page works without storage. It warns about that where it matters, beside the editor. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
