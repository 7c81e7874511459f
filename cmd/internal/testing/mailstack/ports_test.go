package mailstack_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/induna/induna/cmd/internal/testing/mailstack"
)

// Each stack has its own certificate authority, so a login that reaches a neighbour's server fails.
func TestStacksThatStartTogetherKeepToTheirOwnServers(t *testing.T) {
	t.Parallel()
	// Goroutines, since t.Parallel would start them in turn on a machine with few cores.
	var stacks sync.WaitGroup
	for i := range 4 {
		stacks.Go(func() {
			t.Run(fmt.Sprint(i), func(t *testing.T) {
				stack := mailstack.Start(t, "FIRST_PORT=19000")
				for protocol, login := range logins {
					for _, security := range securities {
						if err := login(t, stack.Account(address, security)); err != nil {
							t.Errorf("%s, %s: %v", protocol, security, err)
						}
					}
				}
			})
		})
	}
	stacks.Wait()
}
