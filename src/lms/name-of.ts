import type { Student } from '../core/model/results.js';

/** For example, `4711 (Full Name)`. */
export function nameOf({ id, student }: { readonly id: string; readonly student?: Student }): string {
  return student?.name ? `${id} (${student.name})` : id;
}
