package health

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/induna/induna/store"
)

// Serve answers /healthz and /metrics at an address until stop is called. Neither
// names an address, a game or a reason, since neither asks who is calling.
func (w *Watch) Serve(at netip.AddrPort) (stop func() error, err error) {
	listener, err := net.Listen("tcp", at.String())
	if err != nil {
		return nil, fmt.Errorf("opening the health endpoints, at health.host and health.port: %w", err)
	}
	const timeout = 10 * time.Second
	server := &http.Server{
		Handler: w.handler(), ReadTimeout: timeout, WriteTimeout: timeout, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 16 << 10,
	}
	done := make(chan error, 1)
	go func() { done <- server.Serve(listener) }()
	return func() error {
		err := server.Close()
		if ended := <-done; !errors.Is(ended, http.ErrServerClosed) {
			err = errors.Join(err, ended)
		}
		return err
	}, nil
}

const unreadable = "failing: the database cannot be read"

func (w *Watch) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(out http.ResponseWriter, _ *http.Request) {
		var failures []store.Failure
		err := w.Store.View(func(tx *store.Tx) error {
			return w.inspect(tx, func() { failures = w.present() })
		})
		out.Header().Set("Cache-Control", "no-store")
		switch {
		case err != nil:
			http.Error(out, unreadable, http.StatusServiceUnavailable)
		case len(failures) > 0:
			http.Error(out, headline(failures), http.StatusServiceUnavailable)
		default:
			fmt.Fprintln(out, headline(failures))
		}
	})
	mux.HandleFunc("GET /metrics", func(out http.ResponseWriter, _ *http.Request) {
		status, err := w.Status()
		if err != nil {
			http.Error(out, unreadable, http.StatusServiceUnavailable)
			return
		}
		out.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		writeMetrics(out, status)
	})
	return mux
}
