// Package authz decides whether a tool call may run. This file is yours to edit.
package authz

import (
	"context"

	"github.com/inference-gateway/adk/server"
	"go.uber.org/zap"
)

// AuthzMode is the value of A2A_AUTHZ_MODE.
type AuthzMode string

// The modes that a manifest can name.
const (
	ModeAllowAll AuthzMode = "allow-all"
	ModeDenyAll  AuthzMode = "deny-all"
	ModeCustom   AuthzMode = "custom"
)

// BeforeTool runs before each tool call: nil allows it, a map refuses it.
// An OIDC caller's claims are in call.State["authz.identity"].
func BeforeTool(logger *zap.Logger, mode AuthzMode) server.BeforeToolCallback {
	return func(ctx context.Context, tool server.Tool, args map[string]any, call *server.ToolContext) map[string]any {
		switch mode {
		case ModeAllowAll:
			return nil
		case ModeCustom:
			// Put your policy here. Until then every call is refused.
		}
		logger.Warn("tool call refused", zap.String("tool", tool.GetName()))
		return map[string]any{"error": "refused by the " + string(mode) + " policy"}
	}
}
