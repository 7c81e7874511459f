package control

import (
	"cmp"
	"context"
	"io"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/moderator/admin"
)

// These are the requests about campaigns. Any that may run a program is a stream, since that has no time limit.
var (
	CampaignOutlook = method("campaign outlook", func(c *Club, in admin.NewCampaign) (string, error) {
		return c.Admin().Campaigns().CampaignOutlook(in)
	})
	CampaignRecord = streamMethod("campaign record", func(c *Club, name string, _ Pipe) (campaignrecord.Record, error) {
		return c.Admin().CampaignRecord(name)
	})
	StartCampaign = campaignMethod("campaign start", func(ctx context.Context, a *admin.Campaigns, in admin.NewCampaign, p Pipe) (admin.Summary, error) {
		return a.StartCampaign(ctx, in, p.From)
	})
	JoinCampaign = campaignMethod("campaign join", func(_ context.Context, a *admin.Campaigns, in admin.Seating, _ Pipe) (admin.Summary, error) {
		return a.JoinCampaign(in)
	})
	InstallEngine = campaignMethod("campaign engine", func(_ context.Context, a *admin.Campaigns, in admin.Installation, _ Pipe) (admin.Summary, error) {
		return a.InstallEngine(in)
	})
	CommandCampaign = campaignMethod("campaign command", func(ctx context.Context, a *admin.Campaigns, in admin.CampaignCommand, _ Pipe) (string, error) {
		return a.CommandCampaign(ctx, in)
	})

	RunTurn = campaignMethod("campaign run", func(ctx context.Context, a *admin.Campaigns, in admin.TurnRequest, _ Pipe) (admin.TurnDone, error) {
		return a.RunTurn(ctx, in)
	})
	Rerun = campaignMethod("campaign rerun", func(ctx context.Context, a *admin.Campaigns, in admin.Correction, p Pipe) (admin.TurnDone, error) {
		return a.Rerun(ctx, in, p.From)
	})
	PostReports = campaignMethod("campaign post", func(ctx context.Context, a *admin.Campaigns, in admin.PostRequest, p Pipe) (admin.Posted, error) {
		return a.PostReports(ctx, in, p.From)
	})
	PutWorld = campaignMethod("campaign put world", func(_ context.Context, a *admin.Campaigns, in admin.Correction, p Pipe) (None, error) {
		return None{}, a.PutWorld(in, p.From)
	})

	CampaignOrders = campaignMethod("campaign orders", func(_ context.Context, a *admin.Campaigns, name string, p Pipe) (admin.OrdersWritten, error) {
		return a.WriteOrders(p.To, name)
	})
	CampaignReports = turnOutputMethod("campaign reports", (*admin.Campaigns).WriteReports)
	CampaignWorld   = turnOutputMethod("campaign world", (*admin.Campaigns).WriteWorld)
	PublishedTurn   = turnOutputMethod("campaign published turn", (*admin.Campaigns).WritePublishedTurn)
)

// campaignMethod is streamMethod for work that is to stop when the club does.
func campaignMethod[In, Out any](name string, do func(context.Context, *admin.Campaigns, In, Pipe) (Out, error)) func(Endpoint, In, Pipe) (Out, error) {
	return streamMethod(name, func(c *Club, in In, pipe Pipe) (Out, error) {
		return do(cmp.Or(c.Lifetime, context.Background()), c.Admin().Campaigns(), in, pipe)
	})
}

// turnOutputMethod is for a request that writes a stream of some turn's files.
func turnOutputMethod(name string, write func(*admin.Campaigns, io.Writer, admin.TurnRef) error) func(Endpoint, io.Writer, admin.TurnRef) error {
	return adminOutputMethod(name, func(a *admin.Admin, to io.Writer, ref admin.TurnRef) error { return write(a.Campaigns(), to, ref) })
}
