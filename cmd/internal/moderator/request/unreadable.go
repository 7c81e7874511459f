package request

import (
	"errors"

	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/templates"
)

// faults are why a letter's text may not have been read, by the reason that its refusal gives.
var faults = map[templates.Reason]error{
	templates.TooLarge:       message.ErrTooLarge,
	templates.TooDeep:        message.ErrTooDeep,
	templates.TooLong:        message.ErrTooLong,
	templates.Encrypted:      message.ErrEncrypted,
	templates.Unclear:        message.ErrUnclear,
	templates.UnknownCharset: message.ErrUnknownCharset,
	templates.WrongCharset:   message.ErrWrongCharset,
	templates.BadEncoding:    message.ErrEncoding,
	templates.Winmail:        message.ErrWinmail,
	templates.OpaqueSigned:   message.ErrOpaqueSigned,
	templates.Garbled:        message.ErrGarbled,
}

// Unreadable returns the reason for refusing a letter whose text could not be read. It is empty for any other.
func Unreadable(l message.Letter) templates.Reason {
	if l.Fault == nil {
		return ""
	}
	for reason, fault := range faults {
		if errors.Is(l.Fault, fault) {
			return reason
		}
	}
	return templates.Garbled
}

// FaultOf is the reverse of Unreadable, for a letter that was stored as it had been read.
func FaultOf(reason templates.Reason) error { return faults[reason] }
