# `docker compose up` serves the bundled world at http://127.0.0.1:8080/.
# Settings come from the shell, or from a .env file beside this one: see .env.example and docs/docker.md.
services:
  portalspace:
    build: .
    restart: unless-stopped
    init: true
    user: '${RUN_AS:-1000:1000}'
    cap_drop: [ALL]
    ports:
      # The same port inside and out, so that the link in the log is right.
      - '${PUBLISH_ON:-0.0.0.0}:${PORTALSPACE_PORT:-8080}:${PORTALSPACE_PORT:-8080}'
    environment:
      # An empty value means unset.
      PORTALSPACE_PORT: ${PORTALSPACE_PORT:-8080}
      PORTALSPACE_DATS: ${PORTALSPACE_DATS:+/dats}
      PORTALSPACE_INVITE: ${PORTALSPACE_INVITE:-}
      PORTALSPACE_PUBLIC: ${PORTALSPACE_PUBLIC:-}
      PORTALSPACE_SPAWN: ${PORTALSPACE_SPAWN:-}
      PORTALSPACE_BARE: ${PORTALSPACE_BARE:-}
      PORTALSPACE_URL: ${PORTALSPACE_URL:-}
      PORTALSPACE_TRUST_PROXY: ${PORTALSPACE_TRUST_PROXY:-}
      PORTALSPACE_MAX_CONNECTIONS: ${PORTALSPACE_MAX_CONNECTIONS:-}
      PORTALSPACE_MAX_CONNECTIONS_PER_ADDRESS: ${PORTALSPACE_MAX_CONNECTIONS_PER_ADDRESS:-}
      PORTALSPACE_METRICS_TOKEN: ${PORTALSPACE_METRICS_TOKEN:-}
      PORTALSPACE_LOG_LEVEL: ${PORTALSPACE_LOG_LEVEL:-}
      PORTALSPACE_TITLE: ${PORTALSPACE_TITLE:-}
      PORTALSPACE_WELCOME: ${PORTALSPACE_WELCOME:-}
      PORTALSPACE_LOGO: ${PORTALSPACE_LOGO:-}
      PORTALSPACE_BACKDROP: ${PORTALSPACE_BACKDROP:-}
      PORTALSPACE_FONT: ${PORTALSPACE_FONT:-}
      PORTALSPACE_COLORS: ${PORTALSPACE_COLORS:-}
      PORTALSPACE_CONFIG: ${PORTALSPACE_CONFIG:-}
      PORTALSPACE_RECORD: ${PORTALSPACE_RECORD:-}
    volumes:
      - data:/data
      - ${PORTALSPACE_PLUGINS:-./plugins}:/plugins:ro
      - ${PORTALSPACE_DATS:-no-dats}:/dats:ro
    logging: &rotated
      driver: json-file
      options: { max-size: 10m, max-file: '3' }

  # Gets a certificate for the host in PORTALSPACE_URL, and serves the world there.
  https:
    profiles: [https]
    image: caddy:2-alpine
    restart: unless-stopped
    depends_on: [portalspace]
    ports: ['80:80', '443:443']
    environment:
      URL: ${PORTALSPACE_URL:-https://localhost}
    # Caddy takes a final slash for a path, and refuses it.
    command: [sh, -c, 'exec caddy reverse-proxy --from "$${URL%/}" --to portalspace:${PORTALSPACE_PORT:-8080}']
    volumes:
      - certificates:/data
    logging: *rotated

volumes:
  data:
  certificates:
  # Stays empty. A mount cannot be optional, so this stands in when no dats are given.
  no-dats:
