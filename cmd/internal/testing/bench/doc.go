// Package bench holds the benchmarks behind docs/develop/measurements.md. Each compares two
// things in one run, so that its ratio means something on another machine. They need Linux.
package bench
