function byLength(ws) { const d = {}; for (const w of ws) (d[w.length + 1] ||= []).push(w); return d }
function evaluate(p, x) { let s = 0; for (const e in p) s += p[e] * x ** Number(e); return s }
