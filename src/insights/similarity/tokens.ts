/**
 * The tokens of a file, without what a student can change at no cost: layout, brackets, comments, types, modifiers,
 * the text of strings, and declarations that give no value.
 */
import { childAt, DECLARATORS, isDefinition, onlyDeclares, type Syntax } from './syntax.js';

export interface Token {
  readonly text: string;
  readonly isName: boolean;
  /** Its offset in the source. */
  readonly at: number;
}

const SILENT = new Set([
  ...['modifiers', 'type_qualifier', 'storage_class_specifier', 'access_specifier', 'decorator', 'template'],
  ...['type_parameters', 'type_arguments', 'template_parameter_list', 'template_argument_list', 'dimensions'],
  ...['var', 'let', 'const', 'def', 'function', '=>', '.', '->', '::', ']', 'this'],
  ...['preproc_def', 'preproc_function_def', 'namespace_identifier'],
]);
const STRING = /^(string|template_string|concatenated_string|regex|(raw_)?string_literal|char(acter)?_literal)$/;
const NUMBER = /^(integer|float|number|number_literal|\w+_(integer|floating_point)_literal)$/;
const WITH_BODY = /^(if|for|enhanced_for|for_in|while)_statement$|^for_range_loop$/;
const SAME_AS: ReadonlyMap<string, string> = new Map([
  ['while', 'for'],
  ['===', '=='],
  ['!==', '!='],
]);

/** One list for the top level, and one for each function and class, so that their order does not matter. */
export function tokensOf(file: Syntax, dead: ReadonlySet<Syntax>): Token[][] {
  const lists: Token[][] = [];
  const visit = (node: Syntax, around: Token[] | undefined): void => {
    if (dead.has(node) || isSilent(node)) return;
    const { type, text, children } = node;
    const list = around && !isDefinition(node) ? around : [];
    if (list !== around) lists.push(list);
    const add = (word: string, at = node.start): void => void list.push({ text: word, isName: node.isName, at });
    if (node.isName) add(text);
    else if (type === text) add(SAME_AS.get(text) ?? text);
    else if (STRING.test(type)) {
      add('"');
      for (const child of children) if (/^(interpolation|template_substitution)$/.test(child.type)) visit(child, list);
    } else if (NUMBER.test(type)) add(text.replace(/[lL]+$|_/g, ''));
    else if (type === 'update_expression') {
      for (const child of children) if (child.type !== '++' && child.type !== '--') visit(child, list);
      add(children.some((child) => child.type === '++') ? '+=' : '-=');
      add('1');
    } else if (children.length > 0) {
      for (const child of children) if (!onlyDeclares(node, child)) visit(child, list);
      // Of `if (true) { … }`, only the body is left.
      if (WITH_BODY.test(type) && !dead.has(children[0] ?? node)) add('end', node.end - 1);
    } else if (/^\w+$/.test(text)) add(text);
  };
  visit(file, undefined);
  return lists;
}

function isSilent(node: Syntax): boolean {
  const { type, field, children } = node;
  if (field === 'type' || field === 'return_type') return !isDefinition(node);
  if (DECLARATORS.has(type)) return childAt(node, 'value') === undefined;
  // A string alone is a comment in Python.
  if (type === 'expression_statement') return children.length === 1 && children[0]?.type === 'string';
  return SILENT.has(type);
}
