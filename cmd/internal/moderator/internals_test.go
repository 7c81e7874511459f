package moderator

import (
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/mailer/message"
)

// IncomingOf lets a test change a letter after it has been prepared.
func IncomingOf(p message.Prepared) *triage.Incoming { return p.(*prepared).Incoming }
