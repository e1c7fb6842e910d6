/** The members of those of Node's objects that the sandbox has in part. They are kept out of the guest's memory. */
const MEMBERS = {
  'node:assert': `
    Assert AssertionError CallTracker deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail
    ifError length match name notDeepEqual notDeepStrictEqual notEqual notStrictEqual ok partialDeepStrictEqual
    prototype rejects strict strictEqual throws`,
  'node:crypto': `
    Certificate Cipher Cipheriv Decipher Decipheriv DiffieHellman DiffieHellmanGroup ECDH Hash Hmac KeyObject Sign
    Verify X509Certificate argon2 argon2Sync checkPrime checkPrimeSync constants createCipher createCipheriv
    createDecipher createDecipheriv createDiffieHellman createDiffieHellmanGroup createECDH createHash createHmac
    createMac createPrivateKey createPublicKey createSecretKey createSign createVerify decapsulate diffieHellman
    encapsulate fips generateKey generateKeyPair generateKeyPairSync generateKeySync generatePrime generatePrimeSync
    getCipherInfo getCiphers getCurves getDiffieHellman getFips getHashes getMacs getRandomValues hash hkdf hkdfSync
    parsePKCS12 pbkdf2 pbkdf2Sync privateDecrypt privateEncrypt prng pseudoRandomBytes publicDecrypt publicEncrypt
    randomBytes randomFill randomFillSync randomInt randomUUID randomUUIDv7 rng scrypt scryptSync secureHeapUsed
    setEngine setFips sign subtle timingSafeEqual verify webcrypto`,
  'node:events': `
    EventEmitter EventEmitterAsyncResource addAbortListener captureRejectionSymbol captureRejections
    defaultMaxListeners errorMonitor getEventListeners getMaxListeners init kMaxEventTargetListeners
    kMaxEventTargetListenersWarned length listenerCount name on once prototype setMaxListeners usingDomains`,
  'node:fs': `
    Dir Dirent F_OK FileReadStream FileWriteStream R_OK ReadStream Stats Utf8Stream W_OK WriteStream X_OK access
    accessSync appendFile appendFileSync chmod chmodSync chown chownSync close closeSync constants copyFile
    copyFileSync cp cpSync createReadStream createWriteStream exists existsSync fchmod fchmodSync fchown fchownSync
    fdatasync fdatasyncSync fstat fstatSync fsync fsyncSync ftruncate ftruncateSync futimes futimesSync glob
    globSync lchmod lchmodSync lchown lchownSync link linkSync lstat lstatSync lutimes lutimesSync mkdir mkdirSync
    mkdtemp mkdtempDisposableSync mkdtempSync open openAsBlob openSync opendir opendirSync promises read readFile
    readFileSync readSync readdir readdirSync readlink readlinkSync readv readvSync realpath realpathSync rename
    renameSync rm rmSync rmdir rmdirSync stat statSync statfs statfsSync symlink symlinkSync truncate truncateSync
    unlink unlinkSync unwatchFile utimes utimesSync watch watchFile write writeFile writeFileSync writeSync writev
    writevSync`,
  'node:fs/promises': `
    access appendFile chmod chown constants copyFile cp glob lchmod lchown link lstat lutimes mkdir mkdtemp open opendir
    readFile readdir readlink realpath rename rm rmdir stat statfs symlink truncate unlink utimes watch writeFile`,
  'fs.constants': `
    COPYFILE_EXCL O_APPEND O_CREAT O_EXCL O_RDONLY O_RDWR O_TRUNC O_WRONLY S_IFDIR S_IFMT S_IFREG X_OK`,
  'a directory entry': `
    isBlockDevice isCharacterDevice isDirectory isFIFO isFile isSocket isSymbolicLink name parentPath path`,
  'node:module': `
    Module SourceMap builtinModules constants createRequire enableCompileCache findPackageJSON findSourceMap
    flushCompileCache getCompileCacheDir getSourceMapsSupport globalPaths isBuiltin length name prototype register
    registerHooks runMain setSourceMapsSupport stripTypeScriptTypes syncBuiltinESMExports wrap wrapper`,
  'node:os': `
    EOL arch availableParallelism constants cpus devNull endianness freemem getPriority homedir hostname loadavg
    machine networkInterfaces platform release setPriority tmpdir totalmem type uptime userInfo version`,
  'node:path': `
    basename delimiter dirname extname format isAbsolute join matchesGlob normalize parse posix relative resolve sep
    toNamespacedPath win32`,
  'node:perf_hooks': `
    Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver PerformanceObserverEntryList
    PerformanceResourceTiming constants createHistogram createSlidingWindowHistogram eventLoopUtilization
    importHistogram monitorEventLoopDelay performance timerify`,
  'node:readline': `
    Interface clearLine clearScreenDown createInterface cursorTo emitKeypressEvents moveCursor promises`,
  'node:readline/promises': `
    Interface Readline createInterface`,
  'node:timers': `
    active clearImmediate clearInterval clearTimeout enroll promises setImmediate setInterval setTimeout unenroll`,
  'node:timers/promises': `
    scheduler setImmediate setInterval setTimeout`,
  'node:url': `
    URL URLPattern URLSearchParams Url domainToASCII domainToUnicode fileURLToPath fileURLToPathBuffer format parse
    pathToFileURL resolve resolveObject urlToHttpOptions`,
  'node:util': `
    MIMEParams MIMEType TextDecoder TextEncoder aborted callbackify convertProcessSignalToExitCode debounce debug
    debuglog deprecate diff format formatWithOptions getCallSite getCallSites getSystemErrorMap
    getSystemErrorMessage getSystemErrorName inherits inspect isArray isBoolean isBuffer isDate isDeepStrictEqual
    isError isFunction isNull isNullOrUndefined isNumber isObject isPartialDeepStrictEqual isPrimitive isRegExp
    isString isSymbol isUndefined log markPromiseAsHandled parseArgs parseEnv promisify setTraceSigInt
    stripVTControlCharacters styleText throttle toUSVString transferableAbortController transferableAbortSignal
    types`,
  process: `
    abort addListener allowedNodeEnvironmentFlags arch argv argv0 assert availableMemory binding chdir config
    constrainedMemory cpuUsage cwd debugPort dlopen emit emitWarning env eventNames execArgv execPath execve exit
    features finalization getActiveResourcesInfo getBuiltinModule getMaxListeners getegid geteuid getgid getgroups
    getuid hasUncaughtExceptionCaptureCallback hrtime initgroups kill listenerCount listeners loadEnvFile
    memoryUsage moduleLoadList nextTick off on once openStdin pid platform ppid prependListener prependOnceListener
    rawListeners reallyExit ref release removeAllListeners removeListener report resourceUsage setMaxListeners
    setSourceMapsEnabled setUncaughtExceptionCaptureCallback setegid seteuid setgid setgroups setuid
    sourceMapsEnabled stderr stdin stdout threadCpuUsage title umask unref uptime version versions`,
  console: `
    Console assert clear context count countReset createTask debug dir dirxml error group groupCollapsed groupEnd
    info log profile profileEnd table time timeEnd timeLog timeStamp trace warn`,
  performance: `
    addEventListener clearMarks clearMeasures clearResourceTimings dispatchEvent eventLoopUtilization getEntries
    getEntriesByName getEntriesByType mark markResourceTiming measure nodeTiming now onresourcetimingbufferfull
    removeEventListener setResourceTimingBufferSize timeOrigin timerify toJSON`,
  'util.types': `
    isAnyArrayBuffer isArgumentsObject isArrayBuffer isArrayBufferView isAsyncFunction isBigInt64Array
    isBigIntObject isBigUint64Array isBooleanObject isBoxedPrimitive isCryptoKey isDataView isDate isExternal
    isFloat32Array isFloat64Array isGeneratorFunction isGeneratorObject isInt16Array isInt32Array isInt8Array
    isKeyObject isMap isMapIterator isModuleNamespaceObject isNativeError isNumberObject isPromise isProxy isRegExp
    isSet isSetIterator isSharedArrayBuffer isStringObject isSymbolObject isTypedArray isUint16Array isUint32Array
    isUint8Array isUint8ClampedArray isWeakMap isWeakSet`,
  'an output stream': `
    addListener closed cork destroy destroyed emit end errored eventNames getMaxListeners listenerCount listeners
    off on once pipe prependListener prependOnceListener rawListeners removeAllListeners removeListener
    setDefaultEncoding setMaxListeners uncork writable writableAborted writableBuffer writableCorked writableEnded
    writableFinished writableHighWaterMark writableLength writableNeedDrain writableObjectMode write`,
  'process.stdin': `
    addListener asIndexedPairs closed compose destroy destroyed drop emit errored eventNames every filter find
    flatMap forEach getMaxListeners isPaused iterator listenerCount listeners map off on once pause pipe
    prependListener prependOnceListener push rawListeners read readable readableAborted readableBuffer
    readableDidRead readableEncoding readableEnded readableFlowing readableHighWaterMark readableLength
    readableObjectMode reduce removeAllListeners removeListener resume setEncoding setMaxListeners some take toArray
    unpipe unshift wrap`,
  'a Buffer': `
    0 BYTES_PER_ELEMENT asciiSlice asciiWrite at base64Slice base64Write base64urlSlice base64urlWrite buffer
    byteLength byteOffset compare copy copyWithin entries equals every fill filter find findIndex findLast
    findLastIndex forEach hexSlice hexWrite includes indexOf inspect join keys lastIndexOf latin1Slice latin1Write
    length map offset parent readBigInt64BE readBigInt64LE readBigUInt64BE readBigUInt64LE readBigUint64BE
    readBigUint64LE readDoubleBE readDoubleLE readFloatBE readFloatLE readInt16BE readInt16LE readInt32BE
    readInt32LE readInt8 readIntBE readIntLE readUInt16BE readUInt16LE readUInt32BE readUInt32LE readUInt8
    readUIntBE readUIntLE readUint16BE readUint16LE readUint32BE readUint32LE readUint8 readUintBE readUintLE reduce
    reduceRight reverse set slice some sort subarray swap16 swap32 swap64 toJSON toReversed toSorted ucs2Slice
    ucs2Write utf8Slice utf8Write values with write writeBigInt64BE writeBigInt64LE writeBigUInt64BE
    writeBigUInt64LE writeBigUint64BE writeBigUint64LE writeDoubleBE writeDoubleLE writeFloatBE writeFloatLE
    writeInt16BE writeInt16LE writeInt32BE writeInt32LE writeInt8 writeIntBE writeIntLE writeUInt16BE writeUInt16LE
    writeUInt32BE writeUInt32LE writeUInt8 writeUIntBE writeUIntLE writeUint16BE writeUint16LE writeUint32BE
    writeUint32LE writeUint8 writeUintBE writeUintLE`,
  'the result of statSync': `
    atime atimeMs birthtime birthtimeMs blksize blocks ctime ctimeMs dev gid ino isBlockDevice isCharacterDevice
    isDirectory isFIFO isFile isSocket isSymbolicLink mode mtime mtimeMs nlink rdev size uid`,
};

export type NodeObject = keyof typeof MEMBERS;

export const nodeHas = (owner: NodeObject, name: string): boolean => MEMBERS[owner].trim().split(/\s+/).includes(name);
