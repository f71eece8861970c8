import type { Runner } from '../../../core/runner.js';
import { type Host, THIS_HOST } from '../conditions.js';
import { OpenBoxes } from '../open-boxes.js';
import { PortableBox } from './portable-box.js';
import { type ProcessTree, processTreeFor } from './process-tree.js';

/** The runner that works wherever Node does. It limits wall time and output, and hides nothing. */
export function openPortableRunner(host: Host = THIS_HOST, tree: ProcessTree = processTreeFor(host)): Runner {
  const boxes = new OpenBoxes();
  return {
    isolation: 'none',
    supervised: false,
    open: async (spec) => boxes.add((onClosed) => new PortableBox(spec.files, host, tree, onClosed)),
    close: () => boxes.close(),
  };
}
