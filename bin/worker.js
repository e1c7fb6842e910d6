require('./load.js').bundle.work(require('node:worker_threads').workerData ?? process.argv[2]);
