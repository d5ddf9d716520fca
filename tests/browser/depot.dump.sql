\restrict abc123
SET statement_timeout = 0;
SELECT pg_catalog.set_config('search_path', '', false);

CREATE SCHEMA depot;
ALTER SCHEMA depot OWNER TO keeper;
CREATE EXTENSION IF NOT EXISTS citext WITH SCHEMA public;
CREATE TYPE depot.stage AS ENUM ('packed', 'sent', 'lost');
CREATE DOMAIN depot.weight AS numeric(5,2) CHECK ((VALUE > (0)::numeric));

CREATE TABLE public."Carrier" (
    id bigint GENERATED ALWAYS AS IDENTITY,
    "order" smallint CHECK ("order" BETWEEN 3 AND 9),
    code character(3) NOT NULL,
    email public.citext,
    mode text NOT NULL CHECK ((mode = ANY (ARRAY['air'::text, 'sea'::text]))),
    parent_id bigint,
    tags text[],
    terms jsonb,
    logo bytea,
    opens time,
    host inet
);
ALTER TABLE public."Carrier" OWNER TO keeper;

CREATE TABLE depot.parcels (
    id uuid NOT NULL,
    carrier_id bigint NOT NULL,
    sent_at timestamp with time zone NOT NULL,
    stage depot.stage,
    kilos depot.weight,
    grams integer GENERATED ALWAYS AS ((kilos * 1000)::integer) STORED,
    fragile boolean,
    delay interval,
    ratio double precision
) PARTITION BY RANGE (sent_at);
CREATE TABLE depot.parcels_2030 PARTITION OF depot.parcels
    FOR VALUES FROM ('2030-01-01 00:00:00+00') TO ('2031-01-01 00:00:00+00');

CREATE VIEW public.late AS SELECT carrier_id, kilos FROM depot.parcels WHERE stage > 'packed';

ALTER TABLE ONLY public."Carrier" ADD CONSTRAINT carrier_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public."Carrier" ADD CONSTRAINT carrier_code_key UNIQUE (code);
ALTER TABLE ONLY public."Carrier" ADD FOREIGN KEY (parent_id) REFERENCES public."Carrier"(id);
ALTER TABLE depot.parcels ADD PRIMARY KEY (id, sent_at);
ALTER TABLE depot.parcels ADD FOREIGN KEY (carrier_id) REFERENCES public."Carrier"(id);
GRANT SELECT ON TABLE public.late TO readers;
\unrestrict abc123
