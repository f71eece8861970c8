let text = '';
process.stdin.on('data', (chunk) => { text += chunk; });
process.stdin.on('end', () => {
  const lines = text.trim().split('\n');
  const t = Number(lines[0]);
  const board = lines.slice(1, t + 1).map((line) => line.split(' '));
  let piece = lines.slice(t + 2).map((line) => line.split(' '));
  const result = [];
  for (let k = 0; k < 4; k++) {
    let n = 0;
    for (let x = 0; x + piece.length <= board.length; x++) {
      for (let y = 0; y + piece[0].length <= board[0].length; y++) {
        if (piece.every((row, i) => row.every((cell, j) => cell == '.' || board[x + i][y + j] == '.'))) n++;
      }
    }
    result.push(n);
    piece = piece[0].map((_, j) => piece.map((row) => row[j])).reverse();
  }
  console.log(result.join(','));
});
