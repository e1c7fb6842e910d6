require('./load.js').bundle.work(require('node:worker_threads').workerData?.role ?? process.argv[2]);
