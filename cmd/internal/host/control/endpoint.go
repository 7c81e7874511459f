package control

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/admin"
)

// Endpoint is where a host's request is carried out: a *Club that this process has open, or a *Client of the daemon
// that has.
type Endpoint interface {
	do(Request) (json.RawMessage, error)
	stream(Request, Pipe) (json.RawMessage, error)
}

// Club is an open club.
type Club struct {
	*moderator.Moderator
	Budget outbox.Budget
	Watch  *health.Watch
	// Retried, if set, is called when the host wants mail tried at once.
	Retried func()
	// Restart, in a daemon, stops it so that a backup can be put in place.
	Restart func(Swap)
	// Data is the club's folder.
	Data string

	// Lifetime, if set, ends when any campaign's program that a request has started is to be stopped.
	Lifetime context.Context
	// restarting is set once Restart has been called.
	restarting atomic.Bool
}

// Admin carries out the host's commands about the club's games and members.
func (c *Club) Admin() *admin.Admin { return admin.New(c.Moderator) }

func (c *Club) do(r Request) (json.RawMessage, error) { return methods[r.Business](c, r.Input) }

// None is the input or output of a method that has none.
type None struct{}

// Request is one call as it crosses the socket.
type Request struct {
	// Business is the name of the method. Both JSON and gob carry the field under this name, so it must keep it.
	Business string
	Input    json.RawMessage
}

// Reply is the result of a Request. It has to be an object, because
// net/rpc/jsonrpc takes a bare null, such as an empty list, for a failure.
type Reply struct{ Output json.RawMessage }

var errOlderDaemon = errors.New("the running daemon is older than this command; restart it")

var methods = map[string]func(*Club, json.RawMessage) (json.RawMessage, error){}

// method registers a request under the name by which it crosses the socket, and returns a function that makes it at
// any Endpoint.
func method[In, Out any](name string, do func(*Club, In) (Out, error)) func(Endpoint, In) (Out, error) {
	methods[name] = func(c *Club, input json.RawMessage) (json.RawMessage, error) {
		return serveJSON(input, func(in In) (Out, error) { return do(c, in) })
	}
	return func(endpoint Endpoint, in In) (Out, error) { return callJSON[Out](name, in, endpoint.do) }
}

// serveJSON is the club's side of a method, from JSON to JSON.
func serveJSON[In, Out any](input json.RawMessage, do func(In) (Out, error)) (json.RawMessage, error) {
	var in In
	if err := json.Unmarshal(input, &in); err != nil {
		return nil, fmt.Errorf("reading the request: %w", err)
	}
	out, err := do(in)
	if err != nil {
		return nil, err
	}
	return json.Marshal(out)
}

// callJSON is the command's side of a method.
func callJSON[Out any](name string, in any, ask func(Request) (json.RawMessage, error)) (out Out, err error) {
	input, err := json.Marshal(in)
	if err != nil {
		return out, err
	}
	output, err := ask(Request{Business: name, Input: input})
	if err != nil {
		return out, err
	}
	if err := json.Unmarshal(output, &out); err != nil {
		return out, fmt.Errorf("reading the club's answer: %w", err)
	}
	return out, nil
}
