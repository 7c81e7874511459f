// Package control carries the host's commands to a running daemon over a Unix
// socket, since the daemon holds the database's lock.
package control

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/rpc"
	"net/rpc/jsonrpc"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/host/datadir"
)

const (
	socketName = "induna.sock"
	// longestPath is what every system allows a socket's address.
	longestPath = 100
	// patience allows for the backup of a large club.
	patience = 10 * time.Minute
)

// Serve answers on the data folder's socket until stop is called. The caller must
// hold the database, which shows any socket already there to be a dead daemon's.
func Serve(data string, club *Club) (stop func() error, err error) {
	path := filepath.Join(data, socketName)
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	listener, err := atSocket(data, func(addr *net.UnixAddr) (listener *net.UnixListener, err error) {
		datadir.Privately(func() { listener, err = net.ListenUnix("unix", addr) })
		return listener, err
	})
	if err != nil {
		return nil, fmt.Errorf("opening the control socket: %w", err)
	}
	listener.SetUnlinkOnClose(false)
	stop = func() error { return errors.Join(listener.Close(), os.Remove(path)) }
	server := rpc.NewServer()
	if err := errors.Join(os.Chmod(path, 0o600), server.RegisterName("Desk", service{club})); err != nil {
		return nil, errors.Join(err, stop())
	}
	go func() {
		for {
			conn, err := listener.Accept()
			if errors.Is(err, net.ErrClosed) {
				return
			} else if err != nil {
				time.Sleep(time.Second) // Out of file descriptors, most likely.
				continue
			}
			go serveConnection(conn, server, club)
		}
	}()
	return stop, nil
}

// serveConnection goes by the first byte: a stream's mark, or the start of some JSON.
func serveConnection(conn net.Conn, server *rpc.Server, club *Club) {
	in := bufio.NewReader(conn)
	if first, err := in.Peek(1); err != nil || first[0] != streamMark {
		server.ServeCodec(jsonrpc.NewServerCodec(peeked{in, conn}))
		return
	}
	_, _ = in.Discard(1) // It is in the buffer.
	club.serveStream(peeked{in, conn})
}

// peeked is a connection whose first byte has been looked at.
type peeked struct {
	io.Reader
	io.WriteCloser
}

// atSocket opens the folder's socket, through a short link if its path is too
// long for an address.
func atSocket[T any](data string, open func(*net.UnixAddr) (*T, error)) (*T, error) {
	if len(filepath.Join(data, socketName)) > longestPath {
		target, err := filepath.Abs(data)
		if err != nil {
			return nil, err
		}
		// Only this user can enter the link's folder, and the socket itself stays in the club's.
		temp := os.TempDir()
		if len(temp) > longestPath-len("/induna0123456789/d/"+socketName) && runtime.GOOS != "windows" {
			temp = "/tmp"
		}
		short, err := os.MkdirTemp(temp, "induna")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(short) //nolint:errcheck // It holds only the link.
		data = filepath.Join(short, "d")
		if err := os.Symlink(target, data); err != nil {
			return nil, fmt.Errorf("the path %s is too long for a socket, so give the club a shorter one: %w", target, err)
		}
	}
	return open(&net.UnixAddr{Net: "unix", Name: filepath.Join(data, socketName)})
}

// Request is a piece of business as it crosses the socket.
type Request struct {
	Business string
	Input    json.RawMessage
}

// Reply is the result of a Request. It has to be an object, because
// net/rpc/jsonrpc takes a bare null, such as an empty list, for a failure.
type Reply struct{ Output json.RawMessage }

var errOlderDaemon = errors.New("the running daemon is older than this command; restart it")

// service is a club in the shape that net/rpc asks for.
type service struct{ club *Club }

func (s service) Answer(r Request, reply *Reply) (err error) {
	do := offered[r.Business]
	if do == nil {
		return errOlderDaemon
	}
	reply.Output, err = do(s.club, r.Input)
	return err
}

// Client is a line to a running daemon.
type Client struct {
	data string
	conn net.Conn
	rpc  *rpc.Client
}

func dial(data string) (*net.UnixConn, error) {
	return atSocket(data, func(addr *net.UnixAddr) (*net.UnixConn, error) { return net.DialUnix("unix", nil, addr) })
}

// Dial fails if no daemon is running on the data folder.
func Dial(data string) (*Client, error) {
	conn, err := dial(data)
	if err != nil {
		return nil, err
	}
	return &Client{data, conn, jsonrpc.NewClient(conn)}, nil
}

// Close hangs up.
func (c *Client) Close() error { return c.rpc.Close() }

func (c *Client) do(r Request) (json.RawMessage, error) {
	if err := c.conn.SetDeadline(time.Now().Add(patience)); err != nil {
		return nil, fmt.Errorf("talking to the daemon: %w", err)
	}
	var reply Reply
	err := c.rpc.Call("Desk.Answer", r, &reply)
	refusal, refused := errors.AsType[rpc.ServerError](err)
	switch {
	case refused && strings.HasPrefix(string(refusal), "rpc: can't find method"):
		return nil, errOlderDaemon
	case err != nil && !refused:
		return nil, fmt.Errorf("talking to the daemon: %w", err)
	}
	return reply.Output, err
}
