-- A viewer reads. An operator also acts. Give each person a login of their own, then for example:
--   grant nixie_operator to ana;
do $$
begin
  if to_regrole('nixie_viewer') is null then
    create role nixie_viewer nologin;
  end if;
  if to_regrole('nixie_operator') is null then
    create role nixie_operator nologin in role nixie_viewer;
  end if;
end $$;
grant usage on schema nixie to nixie_viewer;
grant select on all tables in schema nixie to nixie_viewer;
grant execute on function nixie.append, nixie.steer, nixie.beat, nixie.approve to nixie_operator;
