import type { Node } from 'web-tree-sitter';

/** A function or a variable that a C or C++ file offers to the linker. */
export interface Definition {
  /** A word by which another file refers to it. A method has two: its own name, and that of its class. */
  readonly name: string;
  /** Two definitions with the same key cannot be linked together. Absent inside `#if`, where that is not certain. */
  readonly key?: string;
}

const CONTAINERS = /^(preproc_(if|el)|namespace_definition|linkage_specification|declaration_list|ERROR)/;

export function definitionsOf(root: Node, hasOverloads: boolean): Definition[] {
  const definitions: Definition[] = [];
  const pending = [{ parent: root, scope: '', isCertain: true }];
  for (const { parent, scope, isCertain } of pending) {
    for (const node of parent.namedChildren) {
      if (CONTAINERS.test(node.type)) {
        const name = node.type === 'namespace_definition' ? node.childForFieldName('name')?.text : '';
        const inner = { scope: name ? `${scope}${name}::` : scope, isCertain: isCertain && !/^pre/.test(node.type) };
        if (name !== undefined) pending.push({ parent: node, ...inner });
      }
      for (const { path, parameters } of declaredBy(node)) {
        const key = scope + path + (hasOverloads ? parameters : '');
        for (const name of path.match(/[\p{L}\p{N}_]+/gu) ?? []) definitions.push({ name, ...(isCertain && { key }) });
      }
    }
  }
  return definitions;
}

function declaredBy(node: Node): { path: string; parameters: string }[] {
  const isFunction = node.type === 'function_definition';
  if (!isFunction && node.type !== 'declaration') return [];
  const has = (word: string): boolean =>
    node.children.some(({ type, text }) => type === 'storage_class_specifier' && text === word);
  if (has('static')) return [];
  return node.childrenForFieldName('declarator').flatMap((declarator) => {
    const chain = [declarator];
    for (const each of chain) {
      const isWrapper = /^(reference|parenthesized)_declarator$/.test(each.type);
      const inner = isWrapper ? each.lastNamedChild : each.childForFieldName('declarator');
      if (inner) chain.push(inner);
    }
    const list = chain.at(-2)?.childForFieldName('parameters');
    const isOnlyDeclared = !isFunction && declarator.type !== 'init_declarator' && (has('extern') || Boolean(list));
    const types = list?.namedChildren.map((each) => each.childForFieldName('type')?.text);
    return isOnlyDeclared ? [] : { path: chain.at(-1)?.text ?? '', parameters: `(${types?.join() ?? ''})` };
  });
}
