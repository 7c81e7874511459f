package control

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func dialTestDaemon(t *testing.T) *Client {
	data := t.TempDir()
	stop, err := Serve(data, &Club{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = stop() })
	client, err := Dial(data)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// signal is a writer that tells when it is first written to.
type signal struct {
	bytes.Buffer
	written chan struct{}
}

func (s *signal) Write(data []byte) (int, error) {
	if s.Len() == 0 {
		close(s.written)
	}
	return s.Buffer.Write(data)
}

func TestAFileReachesTheHostAsItIsWritten(t *testing.T) {
	got := &signal{written: make(chan struct{})}
	rest := bytes.Repeat([]byte("0123456789"), 100_000)
	export := outputMethod("in two parts", func(_ *Club, w io.Writer, first string) error {
		_, _ = io.WriteString(w, first)
		<-got.written
		_, _ = w.Write(rest)
		return errors.New("the database is damaged")
	})
	err := export(dialTestDaemon(t), struct{ io.Writer }{got}, "first")
	if got.String() != "first"+string(rest) || err == nil || err.Error() != "the database is damaged" {
		t.Errorf("%d bytes came, and then %v", got.Len(), err)
	}
}

func TestAFileReachesTheDaemonWholeOrIsKnownNotTo(t *testing.T) {
	ended := make(chan error, 1)
	count := streamMethod("count", func(_ *Club, _ None, pipe Pipe) (int64, error) {
		size, err := io.Copy(io.Discard, pipe.From)
		ended <- err
		return size, err
	})
	refuse := streamMethod("refuse", func(*Club, None, Pipe) (None, error) { return None{}, errors.New("this is no record") })
	endpoint := dialTestDaemon(t)
	file := strings.Repeat("x", 2_000_000)
	if size, err := count(endpoint, None{}, Pipe{From: strings.NewReader(file)}); size != 2_000_000 || err != nil || <-ended != nil {
		t.Errorf("%d bytes came: %v", size, err)
	}
	if _, err := refuse(endpoint, None{}, Pipe{From: strings.NewReader(file)}); err == nil || err.Error() != "this is no record" {
		t.Errorf("an early refusal came as %v", err)
	}
	bad := errors.New("a bad sector")
	if _, err := count(endpoint, None{}, Pipe{From: io.MultiReader(strings.NewReader(file), iotest.ErrReader(bad))}); !errors.Is(err, bad) || <-ended == nil {
		t.Errorf("a file that was cut short passed for whole: %v", err)
	}
}
