// Package codebase has only tests, which read the whole source tree. They hold it to
// its layers, to a few rules of style and to writing files atomically, and they keep
// the code that the guides for developers quote the same as the code that is tested.
package codebase
