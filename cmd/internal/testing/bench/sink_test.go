//go:build linux

package bench

import (
	"io"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// sink is an SMTP server that notes when each letter came, and keeps only its start.
type sink struct {
	address string
	// ordinary is told when ordinaryPlayer has a letter.
	ordinary chan time.Time

	mu sync.Mutex
	// others are the letters to anyone who is not in ordinaryGame, and last is when the last came.
	others []receivedLetter
	last   time.Time
}

// receivedLetter is a letter that the club sent.
type receivedLetter struct {
	to    string
	size  int64
	start string
}

func startSink(tb testing.TB) *sink {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(tb, err)
	s := &sink{address: listener.Addr().String(), ordinary: make(chan time.Time, 100)}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &sinkSession{sink: s}, nil }))
	server.AllowInsecureAuth = true
	go func() { _ = server.Serve(listener) }() // It ends when it is closed.
	tb.Cleanup(func() { _ = server.Close() })
	return s
}

func (s *sink) letters() (letters []receivedLetter, last time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.others, s.last
}

// sinkSession is one connection.
type sinkSession struct {
	sink *sink
	to   string
}

func (*sinkSession) AuthMechanisms() []string { return []string{sasl.Plain} }

func (*sinkSession) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, _, _ string) error { return nil }), nil
}

func (*sinkSession) Mail(string, *smtp.MailOptions) error { return nil }

func (s *sinkSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to = to
	return nil
}

func (s *sinkSession) Data(r io.Reader) error {
	start, err := io.ReadAll(io.LimitReader(r, 32<<10))
	if err != nil {
		return err
	}
	rest, err := io.Copy(io.Discard, r)
	if err != nil || s.to == ordinaryRival {
		return err
	}
	if s.to == ordinaryPlayer {
		s.sink.ordinary <- time.Now()
		return nil
	}
	s.sink.mu.Lock()
	defer s.sink.mu.Unlock()
	s.sink.others = append(s.sink.others, receivedLetter{s.to, int64(len(start)) + rest, string(start)})
	s.sink.last = time.Now()
	return nil
}

func (*sinkSession) Reset() {}

func (*sinkSession) Logout() error { return nil }
