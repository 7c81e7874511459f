package oauth

import (
	"context"
	"errors"
	"time"

	"golang.org/x/oauth2"
)

var (
	errDeclined  = errors.New("permission was not given")
	errStale     = errors.New("the sign-in took too long or was already used; to try again, run: `induna login`")
	errNoRefresh = errors.New("the provider gave no refresh token, so the sign-in would not last; mail.oauth.scopes may need offline_access")
)

// SignInByDevice gets the first tokens while the host types a code on any other
// device. It calls show with the page to visit and the code. RFC 8628.
func (c Client) SignInByDevice(ctx context.Context, show func(page, code string)) error {
	if c.DeviceURL == "" {
		return errors.New("this provider has no sign-in by code for mail (mail.oauth.device_url); leave out --device")
	}
	ctx, library := c.library(ctx)
	var secret []oauth2.AuthCodeOption
	if c.Secret != "" {
		secret = append(secret, oauth2.SetAuthURLParam("client_secret", c.Secret)) // RFC 8628 §3.1
	}
	device, err := library.DeviceAuth(ctx, secret...)
	if err != nil {
		return c.explain(err, errStale)
	}
	show(device.VerificationURI, device.UserCode)
	token, err := library.DeviceAccessToken(ctx, device)
	switch {
	case err == nil:
		return c.adopt(ctx, token)
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case !device.Expiry.IsZero() && time.Now().After(device.Expiry):
		return errStale
	}
	return c.explain(err, errStale, device.DeviceCode)
}

// adopt saves a sign-in's tokens over any earlier ones.
func (c Client) adopt(ctx context.Context, token *oauth2.Token) error {
	if token.RefreshToken == "" {
		return errNoRefresh
	}
	unlock, err := c.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	return c.save(c.newGrant(token, time.Now()))
}
