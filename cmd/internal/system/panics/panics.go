// Package panics keeps a fault in one game, letter or template from stopping the whole club.
package panics

import (
	"fmt"
	"runtime/debug"
)

// Catch runs some work, and returns any panic in it as an error that has the stack.
func Catch(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
