# `docker compose up` serves the bundled world at http://127.0.0.1:8080/.
# Settings come from the shell, or from a .env file beside this one: see .env.example and docs/docker.md.

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: '3' }

x-server: &server
  <<: *service
  build: .
  init: true
  user: '${RUN_AS:-1000:1000}'
  cap_drop: [ALL]

services:
  portalspace:
    # The empty name stands for no profile, so that the cluster runs in place of this server.
    profiles: ['', https]
    <<: *server
    ports:
      # The same port inside and out, so that the link in the log is right.
      - &published '${PUBLISH_ON:-0.0.0.0}:${PORTALSPACE_PORT:-8080}:${PORTALSPACE_PORT:-8080}'
    environment: &settings # An empty value means unset.
      PORTALSPACE_PORT: ${PORTALSPACE_PORT:-8080}
      PORTALSPACE_DATS: ${PORTALSPACE_DATS:+/dats}
      PORTALSPACE_DATABASE: ${PORTALSPACE_DATABASE:-}
      PORTALSPACE_NATS: ${PORTALSPACE_NATS:-}
      PORTALSPACE_NODE_NAME: ${PORTALSPACE_NODE_NAME:-}
      PORTALSPACE_RELEASE: ${PORTALSPACE_RELEASE:-}
      PORTALSPACE_INVITE: ${PORTALSPACE_INVITE:-}
      PORTALSPACE_PUBLIC: ${PORTALSPACE_PUBLIC:-}
      PORTALSPACE_SPAWN: ${PORTALSPACE_SPAWN:-}
      PORTALSPACE_BARE: ${PORTALSPACE_BARE:-}
      PORTALSPACE_AVATAR_UPLOADS: ${PORTALSPACE_AVATAR_UPLOADS:-}
      PORTALSPACE_URL: ${PORTALSPACE_URL:-}
      PORTALSPACE_TRUST_PROXY: ${PORTALSPACE_TRUST_PROXY:-}
      PORTALSPACE_EDGES: ${PORTALSPACE_EDGES:-}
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
      - &plugins ${PORTALSPACE_PLUGINS:-./plugins}:/plugins:ro
      - &dats ${PORTALSPACE_DATS:-no-dats}:/dats:ro

  # Gets a certificate for the host in PORTALSPACE_URL, and serves the world there.
  https:
    profiles: [https]
    image: caddy:2-alpine
    <<: *service
    depends_on: [portalspace]
    ports: ['80:80', '443:443']
    environment:
      URL: ${PORTALSPACE_URL:-https://localhost}
    # Caddy takes a final slash for a path, and refuses it.
    command: [sh, -c, 'exec caddy reverse-proxy --from "$${URL%/}" --to portalspace:${PORTALSPACE_PORT:-8080}']
    volumes:
      - certificates:/data

  # The cluster. Only its proxy publishes a port.
  node1: &node
    hostname: node1
    profiles: [cluster]
    <<: *server
    depends_on: [postgres, nats]
    stop_grace_period: 30s
    environment:
      <<: *settings
      PORTALSPACE_DATABASE: postgres://portalspace:${POSTGRES_PASSWORD:-}@postgres/portalspace
      PORTALSPACE_NATS: nats://portalspace:${NATS_PASSWORD:-}@nats
      PORTALSPACE_TRUST_PROXY: uniquelocal
    volumes: [node1:/data, *plugins, *dats]

  node2:
    <<: *node
    hostname: node2
    volumes: [node2:/data, *plugins, *dats]

  postgres:
    profiles: [cluster]
    image: postgres:17-alpine
    <<: *service
    environment:
      POSTGRES_USER: portalspace
      # The image does not start without one.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: [postgres:/var/lib/postgresql/data]

  nats:
    profiles: [cluster]
    image: nats:2-alpine
    <<: *service
    environment:
      NATS_PASSWORD: ${NATS_PASSWORD:-}
    command: [sh, -c, 'exec nats-server --user portalspace --pass "$${NATS_PASSWORD:?Set it in .env}"']

  proxy:
    profiles: [cluster]
    image: caddy:2-alpine
    <<: *service
    depends_on: [node1, node2]
    ports: [*published]
    environment:
      PORT: ${PORTALSPACE_PORT:-8080}
    configs: [{ source: proxy, target: /etc/caddy/Caddyfile }]

configs:
  proxy:
    content: |
      :{$$PORT} {
        reverse_proxy node1:{$$PORT} node2:{$$PORT} {
          lb_policy least_conn
          lb_try_duration 5s
          health_uri /healthz
          health_interval 1s
        }
      }

volumes:
  data:
  certificates:
  # Stays empty. A mount cannot be optional, so this stands in when no dats are given.
  no-dats:
  node1:
  node2:
  postgres:
