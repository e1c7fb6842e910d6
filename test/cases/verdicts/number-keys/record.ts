export const byLength = (ws: string[]) => Object.fromEntries([...new Set(ws.map(w => w.length))].map(n => [n, ws.filter(w => w.length === n)]));
export const evaluate = (p: { [e: number]: number }, x: number) => Object.keys(p).map(Number).reduce((s, e) => s + p[e] * Math.pow(x, e), 0);
