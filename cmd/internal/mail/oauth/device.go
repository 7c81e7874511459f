package oauth

import (
	"context"
	"errors"
	"time"

	"golang.org/x/oauth2"
)

// SignInByDevice gets the first tokens while the host types a code on any other
// device. It calls show with the page to visit and the code. RFC 8628.
func (c Client) SignInByDevice(ctx context.Context, show func(page, code string)) error {
	if c.DeviceURL == "" {
		return errors.New("this provider has no sign-in by code for mail (mail.oauth.device_url); leave out --device")
	}
	ctx, config := c.config(ctx)
	var secret []oauth2.AuthCodeOption
	if c.Secret != "" {
		secret = append(secret, oauth2.SetAuthURLParam("client_secret", c.Secret)) // RFC 8628 §3.1
	}
	device, err := config.DeviceAuth(ctx, secret...)
	if err != nil {
		return c.classify(err, errExpired)
	}
	show(device.VerificationURI, device.UserCode)
	token, err := config.DeviceAccessToken(ctx, device)
	switch {
	case err == nil:
		return c.saveToken(ctx, token)
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case !device.Expiry.IsZero() && time.Now().After(device.Expiry):
		return errExpired
	}
	return c.classify(err, errExpired, device.DeviceCode)
}
