package outbox

import (
	"context"
	"time"
)

// connect opens up to so many connections. It needs one, and makes do with however many more the server allows.
func (o *Outbox) connect(ctx context.Context, wanted int) error {
	o.lastUsed = time.Now()
	most := min(max(1, o.Connections), MostConnections)
	for len(o.senders) < wanted && o.connected() < most && !o.noMoreConnections {
		sender, err := o.Connect(ctx)
		if err == nil {
			o.senders = append(o.senders, sender)
			continue
		}
		o.noMoreConnections = o.connected() > 0
		if !o.noMoreConnections {
			return err
		}
	}
	if o.senders != nil {
		return nil
	}
	// The worker has the only connection that the server allows.
	if err := o.awaitWorker(); err != nil {
		return err
	}
	o.noMoreConnections = o.noMoreConnections && o.senders != nil
	return o.connect(ctx, 1)
}

func (o *Outbox) connected() int {
	if o.worker.busy() {
		return len(o.senders) + 1
	}
	return len(o.senders)
}

func (o *Outbox) disconnect() {
	for _, sender := range o.senders {
		sender.Close()
	}
	o.senders = nil
	o.noMoreConnections = false
}
