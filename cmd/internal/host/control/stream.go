package control

import (
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
)

// A record can be hundreds of megabytes, so a request that reads or writes a file has a connection of its own. The
// client sends streamMark, the Request and its file. The daemon sends its own file and then the result. All but the
// mark is encoded with gob.

// streamMark starts no JSON, so a daemon that knows no streams hangs up.
const streamMark = 0

// frame is a part of a file or, if Last, the end of one, with any result.
type frame struct {
	Data   []byte
	Last   bool
	Output json.RawMessage
	Error  string
}

// Pipe has the file that a method reads, or takes the one that it writes. Either may be nil.
type Pipe struct {
	From io.Reader
	To   io.Writer
}

var streamMethods = map[string]func(*Club, json.RawMessage, Pipe) (json.RawMessage, error){}

// streamMethod is method for a request that reads or writes a file.
func streamMethod[In, Out any](name string, do func(*Club, In, Pipe) (Out, error)) func(Endpoint, In, Pipe) (Out, error) {
	streamMethods[name] = func(c *Club, input json.RawMessage, pipe Pipe) (json.RawMessage, error) {
		return serveJSON(input, func(in In) (Out, error) { return do(c, in, pipe) })
	}
	return func(endpoint Endpoint, in In, pipe Pipe) (Out, error) {
		return callJSON[Out](name, in, func(r Request) (json.RawMessage, error) { return endpoint.stream(r, pipe) })
	}
}

// outputMethod is streamMethod for a request that only writes a file.
func outputMethod[In any](name string, write func(*Club, io.Writer, In) error) func(Endpoint, io.Writer, In) error {
	do := streamMethod(name, func(c *Club, in In, pipe Pipe) (None, error) { return None{}, write(c, pipe.To, in) })
	return func(endpoint Endpoint, to io.Writer, in In) error {
		_, err := do(endpoint, in, Pipe{To: to})
		return err
	}
}

func (c *Club) stream(r Request, pipe Pipe) (json.RawMessage, error) {
	do := streamMethods[r.Business]
	if do == nil {
		return nil, errOlderDaemon
	}
	return do(c, r.Input, pipe)
}

// frameWriter sends a file.
type frameWriter struct{ out *gob.Encoder }

func (w frameWriter) Write(data []byte) (written int, err error) {
	const longestFrame = 256 << 10
	for part := range slices.Chunk(data, longestFrame) {
		if err := w.out.Encode(frame{Data: part}); err != nil {
			return written, err
		}
		written += len(part)
	}
	return written, nil
}

// frameReader receives a file. One that is cut short never passes for whole.
type frameReader struct {
	in *gob.Decoder
	frame
}

var errHungUp = errors.New("the other end of the control socket hung up")

func (r *frameReader) Read(to []byte) (int, error) {
	for len(r.Data) == 0 {
		if r.Last {
			return 0, io.EOF
		}
		r.frame = frame{}
		if r.in.Decode(&r.frame) != nil {
			return 0, errHungUp
		}
	}
	n := copy(to, r.Data)
	r.Data = r.Data[n:]
	return n, nil
}

// serveStream carries out one request, on a connection whose streamMark has been read.
func (c *Club) serveStream(conn io.ReadWriteCloser) {
	defer conn.Close() //nolint:errcheck // The client has the result, or has gone.
	in := gob.NewDecoder(conn)
	var request Request
	if in.Decode(&request) != nil {
		return
	}
	out := gob.NewEncoder(conn)
	result := frame{Last: true}
	output, err := c.stream(request, Pipe{From: &frameReader{in: in}, To: frameWriter{out}})
	if err != nil {
		result.Error = err.Error()
	} else {
		result.Output = output
	}
	_ = out.Encode(result) // A client that has gone needs no answer.
}

// stream sets no deadline, since a file may be going to a pager or coming from a slow disk.
func (c *Client) stream(r Request, pipe Pipe) (json.RawMessage, error) {
	conn, err := dial(c.data)
	if err != nil {
		return nil, fmt.Errorf("talking to the daemon: %w", err)
	}
	defer conn.Close() //nolint:errcheck // The result has been read.
	// A daemon that refuses a file hangs up before the end of it, so a failure to send is explained by the answer.
	if err := send(conn, r, pipe.From); errors.Is(err, errUnreadable) {
		return nil, err
	}
	answer := &frameReader{in: gob.NewDecoder(conn)}
	if pipe.To == nil {
		pipe.To = io.Discard
	}
	_, err = io.Copy(pipe.To, answer)
	switch {
	case errors.Is(err, errHungUp):
		return nil, errors.New("the daemon hung up before it had answered; if it is older than this command, restart it")
	case err != nil:
		return nil, err
	case answer.Error != "":
		return nil, errors.New(answer.Error)
	}
	return answer.Output, nil
}

var errUnreadable = errors.New("the file cannot be read")

func send(conn net.Conn, r Request, file io.Reader) error {
	if _, err := conn.Write([]byte{streamMark}); err != nil {
		return err
	}
	out := gob.NewEncoder(conn)
	if err := out.Encode(r); err != nil || file == nil {
		return err
	}
	buffer := make([]byte, 64<<10)
	for {
		n, err := file.Read(buffer)
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			return fmt.Errorf("%w: %w", errUnreadable, err)
		}
		if err := out.Encode(frame{Data: buffer[:n], Last: last}); err != nil || last {
			return err
		}
	}
}
