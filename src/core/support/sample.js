process.stdin.once('data', (/** @type {Buffer} */ input) => console.log(String(Number(input) * 2)));
