package control

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/rpc"
	"net/rpc/jsonrpc"
	"os"
	"path/filepath"
	"time"

	"github.com/induna/induna/cmd/internal/system/datadir"
)

// Serve answers on the data folder's socket until stop is called. The caller must
// hold the database, which shows any socket already there to be a dead daemon's.
func Serve(data string, club *Club) (stop func() error, err error) {
	path := filepath.Join(data, socketName)
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("removing the old control socket: %w", err)
	}
	server := rpc.NewServer()
	if err := server.RegisterName(serviceName, service{club}); err != nil {
		return nil, err
	}
	listener, err := atSocket(data, listenPrivately)
	if err != nil {
		return nil, fmt.Errorf("opening the control socket: %w", err)
	}
	// It may have been opened through a link that has since gone, so it is removed by its real path.
	listener.SetUnlinkOnClose(false)
	stop = func() error { return errors.Join(listener.Close(), os.Remove(path)) }
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, stop())
	}
	go accept(listener, server, club)
	return stop, nil
}

func listenPrivately(addr *net.UnixAddr) (listener *net.UnixListener, err error) {
	datadir.Privately(func() { listener, err = net.ListenUnix("unix", addr) })
	return listener, err
}

// accept serves each connection until the listener is closed.
func accept(listener net.Listener, server *rpc.Server, club *Club) {
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			time.Sleep(time.Second) // The process is most likely out of file descriptors.
			continue
		}
		go serveConnection(conn, server, club)
	}
}

// serveConnection tells a stream from a JSON call by its first byte.
func serveConnection(conn net.Conn, server *rpc.Server, club *Club) {
	in := bufio.NewReader(conn)
	if first, err := in.Peek(1); err != nil || first[0] != streamMark {
		server.ServeCodec(jsonrpc.NewServerCodec(bufferedConn{in, conn}))
		return
	}
	_, _ = in.Discard(1) // It is in the buffer.
	club.serveStream(bufferedConn{in, conn})
}

// bufferedConn is a connection whose first byte has been looked at.
type bufferedConn struct {
	io.Reader
	io.WriteCloser
}

// service is a club in the shape that net/rpc asks for.
type service struct{ club *Club }

func (s service) Answer(r Request, reply *Reply) (err error) {
	do := methods[r.Business]
	if do == nil {
		return errOlderDaemon
	}
	reply.Output, err = do(s.club, r.Input)
	return err
}
