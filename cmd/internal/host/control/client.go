package control

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/rpc"
	"net/rpc/jsonrpc"
	"strings"
	"time"
)

// Client is a connection to a running daemon.
type Client struct {
	data string
	conn net.Conn
	rpc  *rpc.Client
}

func dial(data string) (*net.UnixConn, error) {
	return atSocket(data, func(addr *net.UnixAddr) (*net.UnixConn, error) { return net.DialUnix("unix", nil, addr) })
}

// Dial connects to a data folder's daemon, and fails if none is running.
func Dial(data string) (*Client, error) {
	conn, err := dial(data)
	if err != nil {
		return nil, err
	}
	return &Client{data: data, conn: conn, rpc: jsonrpc.NewClient(conn)}, nil
}

// Close hangs up.
func (c *Client) Close() error { return c.rpc.Close() }

func (c *Client) do(r Request) (json.RawMessage, error) {
	if err := c.conn.SetDeadline(time.Now().Add(callTimeout)); err != nil {
		return nil, fmt.Errorf("talking to the daemon: %w", err)
	}
	var reply Reply
	err := c.rpc.Call(serviceName+".Answer", r, &reply)
	refusal, refused := errors.AsType[rpc.ServerError](err)
	switch {
	case refused && strings.HasPrefix(string(refusal), "rpc: can't find method"):
		return nil, errOlderDaemon
	case err != nil && !refused:
		return nil, fmt.Errorf("talking to the daemon: %w", err)
	}
	return reply.Output, err
}
