package daemon

import (
	"context"
	"log/slog"
	"testing"

	"github.com/induna/induna/cmd/internal/host/config"
)

// serveForTest returns once a daemon is ready, and stops it when the test ends.
func serveForTest(t *testing.T, c config.Config) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	ready := make(chan struct{})
	stopped := make(chan error, 1)
	go func() { stopped <- Run(ctx, c, slog.DiscardHandler, func() { close(ready) }) }()
	select {
	case <-ready:
		t.Cleanup(func() {
			stop()
			must(t, <-stopped)
		})
	case err := <-stopped:
		stop()
		t.Fatal(err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
