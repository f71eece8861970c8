export const LOCALES = ['en', 'pt-BR'] as const;

export type Locale = (typeof LOCALES)[number];

/** The messages on one topic, in every language. */
export type Catalogue<Messages> = Readonly<Record<Locale, Messages>>;

/**
 * The English messages define the type, so the type checker finds a translation that is missing or takes other
 * arguments.
 */
export function defineCatalogue<Messages>(en: Messages, portuguese: NoInfer<Messages>): Catalogue<Messages> {
  return { en, 'pt-BR': portuguese };
}

/** One message in every language, for code that does not know who will read it. */
export function translate<Messages>(
  catalogue: Catalogue<Messages>,
  say: (messages: Messages) => string,
): Catalogue<string> {
  return { en: say(catalogue.en), 'pt-BR': say(catalogue['pt-BR']) };
}

/** `1 line`, `2 lines`. */
export function count(n: number, one: string, many = `${one}s`): string {
  return `${n} ${n === 1 ? one : many}`;
}

/** One message for each member of a union that is told apart by `kind`. */
export type MessagesByKind<Union extends { readonly kind: string }> = {
  [Kind in Union['kind']]: (value: Union & { readonly kind: Kind }) => string;
};

export function sayByKind<Union extends { readonly kind: string }, Kind extends Union['kind']>(
  messages: MessagesByKind<Union>,
  value: Union & { readonly kind: Kind },
): string {
  const say: MessagesByKind<Union>[Kind] = messages[value.kind];
  return say(value);
}
