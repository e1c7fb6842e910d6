const { role = process.argv[2], pulse } = require('node:worker_threads').workerData ?? {};
require('./load.js').load('kata').work(role, pulse);
