package mailer

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"os"
	"sync"
	"time"
)

// connection puts a time limit on every exchange with a server. Neither mail library takes
// a context, and both can wait for ever on a silent server.
type connection struct {
	net.Conn
	server  Server
	tls     *tls.Config
	timeout time.Duration

	// mu keeps hangUp from missing a connection that connect is putting in place.
	mu     sync.Mutex
	hungUp bool
}

func (a Account) dial(ctx context.Context, s Server) (*connection, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	host, _, _ := net.SplitHostPort(s.Addr) // Check has split it once.
	c := &connection{
		server: s, timeout: cmp.Or(a.Timeout, 2*time.Minute),
		tls: &tls.Config{ServerName: host, RootCAs: a.Roots, MinVersion: tls.VersionTLS12},
	}
	if err := c.connect(ctx); err != nil {
		return nil, err
	}
	return c, nil
}

// connect dials the server, and replaces any earlier network connection.
func (c *connection) connect(ctx context.Context) error {
	dialer := &net.Dialer{Timeout: c.timeout}
	dial := dialer.DialContext
	if c.server.Security == ImplicitTLS {
		dial = (&tls.Dialer{NetDialer: dialer, Config: c.tls}).DialContext
	}
	conn, err := dial(ctx, "tcp", c.server.Addr)
	if err != nil {
		return err
	}
	return c.adopt(conn)
}

// adopt checks the address that was reached, since a resolver can send even
// "localhost" elsewhere (RFC 6761 §6.3).
func (c *connection) adopt(conn net.Conn) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	err := Server{Addr: conn.RemoteAddr().String(), Security: c.server.Security}.Check()
	if c.hungUp {
		err = net.ErrClosed
	}
	if err != nil {
		_ = conn.Close() // Nothing has been sent on it.
		return err
	}
	if c.Conn != nil {
		_ = c.Close() // Its login has failed.
	}
	c.Conn = conn
	return nil
}

// exchange runs one exchange with the server, and hangs up if it takes too long. Any error starts with what was being done.
func (c *connection) exchange(what string, run func() error) error { return c.transfer(what, 0, run) }

// transfer is exchange, with longer allowed for some bytes to cross a slow link.
func (c *connection) transfer(what string, bytes int64, run func() error) error {
	const slowest = 100 << 10 // bytes a second
	timeout := c.timeout + time.Duration(bytes/slowest)*time.Second
	watchdog := time.AfterFunc(timeout, c.hangUp)
	err := run()
	timedOut := !watchdog.Stop()
	switch {
	case err == nil:
		return nil
	case timedOut:
		return fmt.Errorf("%s: %w", what, timeoutError(timeout))
	}
	return fmt.Errorf("%s: %w", what, err)
}

// timed is connection.exchange for one that has a result.
func timed[T any](c *connection, what string, run func() (T, error)) (T, error) {
	return timedFor(c, what, 0, run)
}

// timedFor is connection.transfer for one that has a result.
func timedFor[T any](c *connection, what string, bytes int64, run func() (T, error)) (T, error) {
	var result T
	err := c.transfer(what, bytes, func() error {
		var err error
		result, err = run()
		return err
	})
	return result, err
}

// timeoutError is how long a server went without answering.
type timeoutError time.Duration

func (e timeoutError) Error() string { return "no answer in " + time.Duration(e).String() }
func (timeoutError) Unwrap() error   { return os.ErrDeadlineExceeded }

func (c *connection) hangUp() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hungUp = true
	_ = c.Close() // Whatever was using it reports the failure.
}
