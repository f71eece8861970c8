import { defineCatalogue } from '../../core/messages/catalogue.js';

export const callLabels = defineCatalogue(
  { call: 'call', expected: 'expected', returned: 'returned', printed: 'printed' },
  { call: 'chamada', expected: 'esperado', returned: 'retornou', printed: 'imprimiu' },
);
