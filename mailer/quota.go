package mailer

import (
	"github.com/emersion/go-imap/v2"
	"github.com/induna/induna/mailer/mailbox"
)

// tighter keeps the allowance that leaves less room, since a mailbox may be under several. RFC 9208 §3.2.
func tighter(a, other mailbox.Allowance) mailbox.Allowance {
	if other.Limit > 0 && (a.Limit == 0 || other.Limit-other.Used < a.Limit-a.Used) {
		return other
	}
	return a
}

// Quota asks the server for the mailbox's. It is zero if the server gives none.
func (c *Client) Quota() (quota mailbox.Quota, err error) {
	if !c.s.caps.Has(imap.CapQuota) {
		return quota, nil
	}
	err = c.s.line.timed("asking for the mailbox's quota", func() error {
		roots, err := c.s.client.GetQuotaRoot(string(mailbox.Incoming)).Wait()
		// Some servers offer the command, and refuse it for a mailbox that has no quota.
		if refused(err) {
			return nil
		}
		for _, root := range roots {
			// RFC 9208 §5.1: storage is counted in units of 1,024 bytes.
			storage := root.Resources[imap.QuotaResourceStorage]
			quota.Bytes = tighter(quota.Bytes, mailbox.Allowance{Used: storage.Usage << 10, Limit: storage.Limit << 10})
			letters := root.Resources[imap.QuotaResourceMessage]
			quota.Letters = tighter(quota.Letters, mailbox.Allowance{Used: letters.Usage, Limit: letters.Limit})
		}
		return err
	})
	return quota, err
}
