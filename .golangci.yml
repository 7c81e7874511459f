version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gocognit
    - gocritic
    - makezero
    - misspell
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - sloglint
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprintf
        - fmt.Fprintln
    gocognit:
      min-complexity: 35
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # A test has nothing to do about a failure to hang up.
      - path: _test\.go
        linters: [errcheck]
        source: "defer .*\\.Close\\(\\)"

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
