import type { Runner } from '../../../core/runner.js';
import { type System, THIS_SYSTEM } from '../conditions.js';
import { OpenBoxes } from '../open-boxes.js';
import { PortableBox } from './portable-box.js';
import { type ProcessTree, processTreeFor } from './process-tree.js';

/** The runner that works wherever Node does. It limits wall time and output, and hides nothing. */
export function openPortableRunner(system: System = THIS_SYSTEM, tree: ProcessTree = processTreeFor(system)): Runner {
  const boxes = new OpenBoxes();
  return {
    isolation: 'none',
    supervised: false,
    open: async (spec) => boxes.add((onClosed) => new PortableBox(spec.files, system, tree, onClosed)),
    close: () => boxes.close(),
  };
}
