packages:
  - protocol
  - packages/*/*
  - apps/*
  - tests

# Their binaries arrive as ordinary packages, so nothing here needs an install script.
ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract
  - sharp
