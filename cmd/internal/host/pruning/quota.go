package pruning

import (
	"fmt"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/store"
)

// shortPercent is how full a mailbox is when room is short.
const shortPercent = 80

func isShort(quota mailbox.Quota) bool { return quota.Percent() >= shortPercent }

// Shortage returns an error for the host if room is short.
func Shortage(quota mailbox.Quota) error {
	if !isShort(quota) {
		return nil
	}
	return fmt.Errorf("the mailbox is %s", Fullness(quota))
}

// Fullness says how full a mailbox is, by whichever of its limits is nearer.
func Fullness(quota mailbox.Quota) string {
	if quota.Bytes.Limit == 0 || quota.Letters.Percent() > quota.Bytes.Percent() {
		return fmt.Sprintf("%d%% full, with %d of %d letters", quota.Percent(), quota.Letters.Used, quota.Letters.Limit)
	}
	return fmt.Sprintf("%d%% full, with %s of %s", quota.Percent(), size(quota.Bytes.Used), size(quota.Bytes.Limit))
}

func size(bytes int64) string {
	const gigabyte = 1 << 30
	if bytes < gigabyte {
		return spelling.Size(int(bytes))
	}
	return fmt.Sprintf("%.1f GB", float64(bytes)/gigabyte)
}

// recordQuota keeps the quota for the club's status. It writes nothing for a server that has never given one.
func (p *Pruner) recordQuota(quota mailbox.Quota) error {
	var last *store.Quota
	err := p.Club.Store.View(func(tx *store.Tx) (err error) {
		last, err = tx.Mailboxes().Quota()
		return err
	})
	if err != nil || last == nil && quota == (mailbox.Quota{}) {
		return err
	}
	return p.Club.Store.Update(func(tx *store.Tx) error { return tx.Mailboxes().PutQuota(quota, p.Club.Now()) })
}
